-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('owner', 'staff');

-- CreateEnum
CREATE TYPE "LinkPurpose" AS ENUM ('setup', 'owner', 'password', 'demo');

-- CreateEnum
CREATE TYPE "ImportStatus" AS ENUM ('staging', 'published', 'undone', 'abandoned');

-- CreateEnum
CREATE TYPE "CardEntryKind" AS ENUM ('opening', 'reward');

-- CreateEnum
CREATE TYPE "ChurnState" AS ENUM ('new', 'retained', 'dormant', 'returned', 'churned', 'left');

-- CreateEnum
CREATE TYPE "ConsentAction" AS ENUM ('granted', 'withdrawn');

-- CreateEnum
CREATE TYPE "MessageStatus" AS ENUM ('queued', 'sending', 'unknown', 'accepted', 'sent', 'delivered', 'failed', 'unsent', 'dropped', 'preview', 'held_out');

-- CreateEnum
CREATE TYPE "MailStatus" AS ENUM ('none', 'waiting', 'unknown', 'sent', 'failed');

-- CreateTable
CREATE TABLE "Store" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "zone" TEXT NOT NULL,
    "country" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "salt" TEXT NOT NULL,
    "ownerTokenHash" TEXT NOT NULL,
    "sandbox" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "shopNetwork" BOOLEAN NOT NULL DEFAULT false,
    "live" BOOLEAN NOT NULL DEFAULT false,
    "pausedReason" TEXT,
    "alertDueAt" TIMESTAMP(3),
    "mail" JSONB,
    "model" JSONB,
    "fittedDay" INTEGER,
    "meanSpend" DOUBLE PRECISION,
    "shutDays" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "historyThrough" INTEGER,
    "rebuildWanted" BOOLEAN NOT NULL DEFAULT false,
    "refreshAfter" INTEGER,
    "refreshRebuild" BOOLEAN NOT NULL DEFAULT false,
    "dailyDueAt" TIMESTAMP(3) NOT NULL,
    "digestDueAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Store_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Branch" (
    "id" UUID NOT NULL,
    "storeId" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Branch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tablet" (
    "id" UUID NOT NULL,
    "storeId" UUID NOT NULL,
    "branchId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "paired" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "Tablet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pairing" (
    "codeHash" TEXT NOT NULL,
    "branchId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Pairing_pkey" PRIMARY KEY ("codeHash")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" UUID NOT NULL,
    "storeId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "login" TEXT,
    "passwordHash" TEXT,
    "pinHash" TEXT,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "tokenHash" TEXT NOT NULL,
    "storeId" UUID NOT NULL,
    "accountId" UUID,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Link" (
    "tokenHash" TEXT NOT NULL,
    "purpose" "LinkPurpose" NOT NULL,
    "storeId" UUID,
    "accountId" UUID,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "until" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Customer" (
    "id" SERIAL NOT NULL,
    "storeId" UUID NOT NULL,
    "phone" TEXT,
    "code" TEXT,
    "name" TEXT,
    "stamps" INTEGER NOT NULL DEFAULT 0,
    "rewardsRedeemed" INTEGER NOT NULL DEFAULT 0,
    "consentAt" TIMESTAMP(3),
    "failedTexts" INTEGER NOT NULL DEFAULT 0,
    "bookedDay" INTEGER,
    "leftDay" INTEGER,
    "mergedIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Customer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alias" (
    "storeId" UUID NOT NULL,
    "digest" BYTEA NOT NULL,
    "customerId" INTEGER NOT NULL,

    CONSTRAINT "Alias_pkey" PRIMARY KEY ("storeId","digest")
);

-- CreateTable
CREATE TABLE "Visit" (
    "storeId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "customerId" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "day" INTEGER NOT NULL,
    "amount" INTEGER,
    "stamps" INTEGER NOT NULL,
    "fingerprint" INTEGER,
    "tabletId" UUID,
    "importId" INTEGER,
    "tillAmount" INTEGER,
    "tillImportId" INTEGER,
    "undoneAt" TIMESTAMP(3),
    "undoReason" TEXT,

    CONSTRAINT "Visit_pkey" PRIMARY KEY ("storeId","key")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" SERIAL NOT NULL,
    "storeId" UUID NOT NULL,
    "status" "ImportStatus" NOT NULL DEFAULT 'staging',
    "fileName" TEXT NOT NULL,
    "stamps" BOOLEAN NOT NULL,
    "consentColumn" TEXT,
    "summary" JSONB,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3),
    "settledThrough" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImportCustomer" (
    "importId" INTEGER NOT NULL,
    "customerId" INTEGER NOT NULL,
    "code" TEXT,
    "phone" TEXT,
    "name" TEXT,
    "consent" BOOLEAN,

    CONSTRAINT "ImportCustomer_pkey" PRIMARY KEY ("importId","customerId")
);

-- CreateTable
CREATE TABLE "RejectedRow" (
    "importId" INTEGER NOT NULL,
    "id" SERIAL NOT NULL,
    "line" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "RejectedRow_pkey" PRIMARY KEY ("importId","id")
);

-- CreateTable
CREATE TABLE "CardEntry" (
    "storeId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "customerId" INTEGER NOT NULL,
    "kind" "CardEntryKind" NOT NULL,
    "stamps" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "tabletId" UUID,
    "undoneAt" TIMESTAMP(3),
    "undoReason" TEXT,

    CONSTRAINT "CardEntry_pkey" PRIMARY KEY ("storeId","key")
);

-- CreateTable
CREATE TABLE "Stale" (
    "customerId" INTEGER NOT NULL,
    "storeId" UUID NOT NULL,
    "version" BIGSERIAL NOT NULL,
    "sinceDay" INTEGER,

    CONSTRAINT "Stale_pkey" PRIMARY KEY ("customerId")
);

-- CreateTable
CREATE TABLE "Forecast" (
    "customerId" INTEGER NOT NULL,
    "storeId" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "computedOn" INTEGER NOT NULL,
    "visitDays" INTEGER NOT NULL,
    "firstVisitDay" INTEGER NOT NULL,
    "lastVisitDay" INTEGER NOT NULL,
    "spend" DOUBLE PRECISION NOT NULL,
    "cycleDays" REAL NOT NULL,
    "cycleLow" REAL NOT NULL,
    "cycleHigh" REAL NOT NULL,
    "eligible" BOOLEAN NOT NULL,
    "windowFrom" INTEGER NOT NULL,
    "windowTo" INTEGER NOT NULL,
    "active" REAL NOT NULL,
    "expectedVisits" REAL NOT NULL,
    "valueAtStake" REAL NOT NULL,
    "forecastFrom" INTEGER NOT NULL,
    "nextVisitByDay" REAL[],
    "state" "ChurnState" NOT NULL,
    "stateSince" INTEGER NOT NULL,
    "reviewAt" TIMESTAMP(3),
    "textCampaign" TEXT,
    "textDueAt" TIMESTAMP(3),
    "textWorth" REAL,

    CONSTRAINT "Forecast_pkey" PRIMARY KEY ("customerId")
);

-- CreateTable
CREATE TABLE "Transition" (
    "id" SERIAL NOT NULL,
    "storeId" UUID NOT NULL,
    "customerId" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "from" "ChurnState",
    "to" "ChurnState" NOT NULL,

    CONSTRAINT "Transition_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ConsentEvent" (
    "id" SERIAL NOT NULL,
    "storeId" UUID NOT NULL,
    "customerId" INTEGER NOT NULL,
    "action" "ConsentAction" NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "source" TEXT NOT NULL,
    "tabletId" UUID,
    "visitKey" TEXT,
    "wording" TEXT,

    CONSTRAINT "ConsentEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Suppression" (
    "storeId" UUID NOT NULL,
    "digest" BYTEA NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "journaled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Suppression_pkey" PRIMARY KEY ("storeId","digest")
);

-- CreateTable
CREATE TABLE "Sender" (
    "storeId" UUID NOT NULL,
    "accountSid" TEXT NOT NULL,
    "authToken" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "segmentsPerMinute" INTEGER NOT NULL,
    "shareKey" TEXT NOT NULL,
    "formerAddress" TEXT,
    "newestReplyAt" TIMESTAMP(3) NOT NULL,
    "polledAt" TIMESTAMP(3) NOT NULL,
    "failedPolls" INTEGER NOT NULL DEFAULT 0,
    "pollDueAt" TIMESTAMP(3),

    CONSTRAINT "Sender_pkey" PRIMARY KEY ("storeId")
);

-- CreateTable
CREATE TABLE "Usage" (
    "scope" TEXT NOT NULL,
    "period" TEXT NOT NULL,
    "segments" INTEGER NOT NULL,

    CONSTRAINT "Usage_pkey" PRIMARY KEY ("scope","period")
);

-- CreateTable
CREATE TABLE "Message" (
    "id" UUID NOT NULL,
    "storeId" UUID NOT NULL,
    "customerId" INTEGER,
    "kind" TEXT NOT NULL,
    "marketing" BOOLEAN NOT NULL,
    "key" TEXT,
    "status" "MessageStatus" NOT NULL,
    "reason" TEXT,
    "live" BOOLEAN NOT NULL DEFAULT false,
    "phone" TEXT,
    "body" TEXT NOT NULL DEFAULT '',
    "segments" INTEGER NOT NULL DEFAULT 0,
    "at" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3),
    "retryAt" TIMESTAMP(3),
    "sid" TEXT,
    "errorCode" INTEGER,
    "baseline" JSONB,

    CONSTRAINT "Message_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Offer" (
    "storeId" UUID NOT NULL,
    "code" TEXT NOT NULL,
    "customerId" INTEGER NOT NULL,
    "messageId" UUID NOT NULL,
    "description" TEXT NOT NULL,
    "cost" INTEGER NOT NULL,
    "lastDay" INTEGER NOT NULL,
    "redeemedAt" TIMESTAMP(3),
    "redeemKey" TEXT,
    "tabletId" UUID,

    CONSTRAINT "Offer_pkey" PRIMARY KEY ("storeId","code")
);

-- CreateTable
CREATE TABLE "Reply" (
    "storeId" UUID NOT NULL,
    "sid" TEXT NOT NULL,
    "customerId" INTEGER,
    "phone" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "intent" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Reply_pkey" PRIMARY KEY ("storeId","sid")
);

-- CreateTable
CREATE TABLE "Digest" (
    "storeId" UUID NOT NULL,
    "day" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "mail" "MailStatus" NOT NULL DEFAULT 'none',
    "mailDueAt" TIMESTAMP(3),

    CONSTRAINT "Digest_pkey" PRIMARY KEY ("storeId","day")
);

-- CreateTable
CREATE TABLE "DigestRisk" (
    "storeId" UUID NOT NULL,
    "day" INTEGER NOT NULL,
    "customerId" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "DigestRisk_pkey" PRIMARY KEY ("storeId","day","rank")
);

-- CreateTable
CREATE TABLE "Summary" (
    "storeId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "content" JSONB,
    "basis" TEXT NOT NULL DEFAULT '',
    "madeAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3),

    CONSTRAINT "Summary_pkey" PRIMARY KEY ("storeId","name")
);

-- CreateTable
CREATE TABLE "Erasure" (
    "storeId" UUID NOT NULL,
    "customerId" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "journaled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Erasure_pkey" PRIMARY KEY ("storeId","customerId","at")
);

-- CreateIndex
CREATE UNIQUE INDEX "Store_ownerTokenHash_key" ON "Store"("ownerTokenHash");

-- CreateIndex
CREATE INDEX "Store_dailyDueAt_idx" ON "Store"("dailyDueAt");

-- CreateIndex
CREATE INDEX "Store_digestDueAt_idx" ON "Store"("digestDueAt");

-- CreateIndex
CREATE INDEX "Store_alertDueAt_idx" ON "Store"("alertDueAt");

-- CreateIndex
CREATE INDEX "Store_refreshAfter_idx" ON "Store"("refreshAfter");

-- CreateIndex
CREATE UNIQUE INDEX "Branch_storeId_name_key" ON "Branch"("storeId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Tablet_tokenHash_key" ON "Tablet"("tokenHash");

-- CreateIndex
CREATE INDEX "Tablet_storeId_idx" ON "Tablet"("storeId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_login_key" ON "Account"("login");

-- CreateIndex
CREATE UNIQUE INDEX "Account_storeId_pinHash_key" ON "Account"("storeId", "pinHash");

-- CreateIndex
CREATE INDEX "Session_accountId_idx" ON "Session"("accountId");

-- CreateIndex
CREATE INDEX "Attempt_until_idx" ON "Attempt"("until");

-- CreateIndex
CREATE INDEX "Customer_storeId_id_idx" ON "Customer"("storeId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Customer_storeId_phone_key" ON "Customer"("storeId", "phone");

-- CreateIndex
CREATE UNIQUE INDEX "Customer_storeId_code_key" ON "Customer"("storeId", "code") WHERE (code IS NOT NULL);

-- CreateIndex
CREATE INDEX "Alias_customerId_idx" ON "Alias"("customerId");

-- CreateIndex
CREATE INDEX "Visit_customerId_day_idx" ON "Visit"("customerId", "day");

-- CreateIndex
CREATE INDEX "Visit_storeId_day_idx" ON "Visit"("storeId", "day");

-- CreateIndex
CREATE INDEX "Visit_tillImportId_customerId_idx" ON "Visit"("tillImportId", "customerId") WHERE ("tillImportId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Import_storeId_idx" ON "Import"("storeId");

-- CreateIndex
CREATE INDEX "Import_dueAt_idx" ON "Import"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "ImportCustomer_customerId_idx" ON "ImportCustomer"("customerId");

-- CreateIndex
CREATE INDEX "CardEntry_customerId_idx" ON "CardEntry"("customerId");

-- CreateIndex
CREATE INDEX "Stale_storeId_version_idx" ON "Stale"("storeId", "version");

-- CreateIndex
CREATE INDEX "Forecast_reviewAt_idx" ON "Forecast"("reviewAt") WHERE ("reviewAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Forecast_textDueAt_storeId_idx" ON "Forecast"("textDueAt", "storeId") WHERE ("textDueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Forecast_storeId_state_valueAtStake_customerId_idx" ON "Forecast"("storeId", "state", "valueAtStake", "customerId");

-- CreateIndex
CREATE INDEX "Forecast_storeId_state_lastVisitDay_customerId_idx" ON "Forecast"("storeId", "state", "lastVisitDay", "customerId");

-- CreateIndex
CREATE INDEX "Forecast_storeId_state_visitDays_customerId_idx" ON "Forecast"("storeId", "state", "visitDays", "customerId");

-- CreateIndex
CREATE INDEX "Forecast_storeId_state_spend_customerId_idx" ON "Forecast"("storeId", "state", "spend", "customerId");

-- CreateIndex
CREATE INDEX "Transition_customerId_day_idx" ON "Transition"("customerId", "day");

-- CreateIndex
CREATE INDEX "Transition_storeId_day_idx" ON "Transition"("storeId", "day");

-- CreateIndex
CREATE INDEX "ConsentEvent_customerId_idx" ON "ConsentEvent"("customerId");

-- CreateIndex
CREATE INDEX "ConsentEvent_storeId_at_idx" ON "ConsentEvent"("storeId", "at");

-- CreateIndex
CREATE INDEX "Suppression_at_idx" ON "Suppression"("at") WHERE (NOT journaled);

-- CreateIndex
CREATE INDEX "Sender_shareKey_idx" ON "Sender"("shareKey");

-- CreateIndex
CREATE INDEX "Sender_pollDueAt_idx" ON "Sender"("pollDueAt");

-- CreateIndex
CREATE INDEX "Message_storeId_at_idx" ON "Message"("storeId", "at");

-- CreateIndex
CREATE INDEX "Message_customerId_idx" ON "Message"("customerId");

-- CreateIndex
CREATE INDEX "Message_dueAt_idx" ON "Message"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Message_storeId_key_key" ON "Message"("storeId", "key") WHERE (key IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Offer_messageId_key" ON "Offer"("messageId");

-- CreateIndex
CREATE INDEX "Offer_customerId_idx" ON "Offer"("customerId");

-- CreateIndex
CREATE INDEX "Reply_storeId_at_idx" ON "Reply"("storeId", "at");

-- CreateIndex
CREATE INDEX "Reply_customerId_idx" ON "Reply"("customerId");

-- CreateIndex
CREATE INDEX "Digest_mailDueAt_idx" ON "Digest"("mailDueAt");

-- CreateIndex
CREATE INDEX "DigestRisk_customerId_idx" ON "DigestRisk"("customerId");

-- CreateIndex
CREATE INDEX "Summary_dueAt_idx" ON "Summary"("dueAt");

-- CreateIndex
CREATE INDEX "Erasure_at_idx" ON "Erasure"("at") WHERE (NOT journaled);

-- AddForeignKey
ALTER TABLE "Branch" ADD CONSTRAINT "Branch_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tablet" ADD CONSTRAINT "Tablet_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tablet" ADD CONSTRAINT "Tablet_branchId_fkey" FOREIGN KEY ("branchId") REFERENCES "Branch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pairing" ADD CONSTRAINT "Pairing_branchId_fkey" FOREIGN KEY ("branchId") REFERENCES "Branch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Customer" ADD CONSTRAINT "Customer_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alias" ADD CONSTRAINT "Alias_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Alias" ADD CONSTRAINT "Alias_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Visit" ADD CONSTRAINT "Visit_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportCustomer" ADD CONSTRAINT "ImportCustomer_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportCustomer" ADD CONSTRAINT "ImportCustomer_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RejectedRow" ADD CONSTRAINT "RejectedRow_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CardEntry" ADD CONSTRAINT "CardEntry_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Stale" ADD CONSTRAINT "Stale_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Forecast" ADD CONSTRAINT "Forecast_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Transition" ADD CONSTRAINT "Transition_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConsentEvent" ADD CONSTRAINT "ConsentEvent_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Suppression" ADD CONSTRAINT "Suppression_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sender" ADD CONSTRAINT "Sender_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Message" ADD CONSTRAINT "Message_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Message" ADD CONSTRAINT "Message_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Offer" ADD CONSTRAINT "Offer_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Offer" ADD CONSTRAINT "Offer_messageId_fkey" FOREIGN KEY ("messageId") REFERENCES "Message"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reply" ADD CONSTRAINT "Reply_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reply" ADD CONSTRAINT "Reply_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Digest" ADD CONSTRAINT "Digest_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DigestRisk" ADD CONSTRAINT "DigestRisk_storeId_day_fkey" FOREIGN KEY ("storeId", "day") REFERENCES "Digest"("storeId", "day") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DigestRisk" ADD CONSTRAINT "DigestRisk_customerId_fkey" FOREIGN KEY ("customerId") REFERENCES "Customer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Summary" ADD CONSTRAINT "Summary_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Erasure" ADD CONSTRAINT "Erasure_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;
