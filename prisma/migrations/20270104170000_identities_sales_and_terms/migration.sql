ALTER TABLE "Store" ADD COLUMN "pastTerms" JSONB NOT NULL DEFAULT '[]';

CREATE TABLE "Event" (
    "storeId" UUID NOT NULL,
    "id" BIGSERIAL NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "data" JSONB NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("storeId","id")
);

-- Consent. An old entry is known to be about the customer's present number if they never had another, or if it is the
-- one that their consent dates from. The cap is read from the standard wording, and is otherwise the store's.
ALTER TABLE "ConsentEvent" ADD COLUMN "phone" TEXT, ADD COLUMN "capDays" INTEGER,
  ADD COLUMN "liftsOptOut" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "endedAt" TIMESTAMP(3);
ALTER TABLE "Customer" ADD COLUMN "agreedCapDays" INTEGER;

UPDATE "ConsentEvent" e SET "phone" = c."phone" FROM "Customer" c
WHERE c."id" = e."customerId"
  AND (e."action" = 'granted' AND e."at" = c."consentAt" OR NOT EXISTS (SELECT FROM "Alias" WHERE "customerId" = c."id"));

UPDATE "ConsentEvent" e SET
  "capDays" = coalesce(
    substring(e."wording" FROM 'at most one every (\d{1,3}) days')::int,
    substring(e."wording" FROM '每(\d{1,3})天最多一則')::int,
    substring(e."wording" FROM '（(\d{1,3})日に1通まで）')::int,
    (s."settings" ->> 'capDays')::int),
  "liftsOptOut" = e."source" IN ('counter', 'owner', 'reply'),
  "endedAt" = CASE
    WHEN e."at" = c."consentAt" THEN NULL
    ELSE coalesce(
      (SELECT min(w."at") FROM "ConsentEvent" w WHERE w."customerId" = c."id" AND w."action" = 'withdrawn' AND w."id" > e."id"),
      CASE WHEN e."phone" IS NULL OR c."consentAt" IS NULL OR e."at" < c."consentAt" THEN e."at" END)
  END
FROM "Customer" c JOIN "Store" s ON s."id" = c."storeId" WHERE c."id" = e."customerId" AND e."action" = 'granted';

UPDATE "Customer" c SET "agreedCapDays" = (
  SELECT "capDays" FROM "ConsentEvent" WHERE "customerId" = c."id" AND "action" = 'granted' AND "endedAt" IS NULL
  ORDER BY "source" LIKE 'import %', "at" DESC, "id" DESC LIMIT 1)
WHERE "consentAt" IS NOT NULL;

-- Identities. Email addresses are now looked up in lower case, so that spelling must lead to those stored in another.
ALTER TABLE "Alias" RENAME TO "Identity";
ALTER TABLE "Identity" RENAME CONSTRAINT "Alias_pkey" TO "Identity_pkey";
ALTER TABLE "Identity" RENAME CONSTRAINT "Alias_storeId_fkey" TO "Identity_storeId_fkey";
ALTER TABLE "Identity" RENAME CONSTRAINT "Alias_customerId_fkey" TO "Identity_customerId_fkey";
ALTER INDEX "Alias_customerId_idx" RENAME TO "Identity_customerId_idx";
ALTER TABLE "Identity" ADD COLUMN "kind" TEXT, ADD COLUMN "value" TEXT,
  ADD COLUMN "isReleased" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "ImportCustomer" ADD COLUMN "secondCodes" TEXT[] DEFAULT ARRAY[]::TEXT[];
CREATE INDEX "Customer_mergedIds_idx" ON "Customer" USING GIN ("mergedIds") WHERE (cardinality("mergedIds") > 0);

INSERT INTO "Identity" ("storeId", "digest", "customerId")
SELECT s."id", sha256(convert_to(s."salt" || 'code ' || lower(c."code"), 'UTF8')), c."id"
FROM "Customer" c JOIN "Store" s ON s."id" = c."storeId"
WHERE c."code" ~ '^[^\s@]+@[^\s@]+\.[^\s@]+$' AND c."code" <> lower(c."code") ORDER BY c."id" ON CONFLICT DO NOTHING;

-- Sales. A bare date was stored as 18:00. The amount that a file gave a tablet's visit becomes a sale of its own.
ALTER TABLE "Visit" ADD COLUMN "callerKey" TEXT, ADD COLUMN "hasTime" BOOLEAN NOT NULL DEFAULT true,
  ADD COLUMN "terms" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "matchedTo" TEXT,
  ADD COLUMN "isAmountMatched" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "repeatsConsentOf" TEXT;

UPDATE "Visit" v SET "hasTime" = false FROM "Store" s
WHERE s."id" = v."storeId" AND CASE WHEN date_part('second', v."at") = 0 AND date_part('minute', v."at")::int % 15 = 0
  AND s."zone" IN (SELECT name FROM pg_timezone_names) THEN (v."at" AT TIME ZONE 'UTC' AT TIME ZONE s."zone")::time = '18:00' END;

INSERT INTO "Visit" ("storeId", "key", "customerId", "at", "hasTime", "day", "amount", "stamps", "importId", "repeatedBy", "matchedTo")
SELECT v."storeId", concat('import:', i."id", ':of:', md5(v."key")), v."customerId", v."at", v."hasTime", v."day",
  v."tillAmount", i."stamps"::int, i."id", v."repeatedBy", v."key"
FROM "Visit" v JOIN "Import" i ON i."id" = v."tillImportId" WHERE v."importId" IS NULL;

UPDATE "Visit" SET "isAmountMatched" = "amount" IS NOT NULL, "repeatedBy" = NULL
WHERE "tillImportId" IS NOT NULL AND "importId" IS NULL;

ALTER TABLE "Visit" DROP COLUMN "tillAmount", DROP COLUMN "tillImportId";
CREATE INDEX "Visit_storeId_callerKey_idx" ON "Visit"("storeId", "callerKey") WHERE ("callerKey" IS NOT NULL);

-- Cards. Past sizes were not recorded, so all that was earned counts as earned at the present size. Where a reward was
-- redeemed at another size, an entry makes up the difference, and the card stays as it was.
ALTER TYPE "CardEntryKind" RENAME TO "OldCardEntryKind";
CREATE TYPE "CardEntryKind" AS ENUM ('opening', 'reward', 'adjustment');
ALTER TABLE "CardEntry" ALTER COLUMN "kind" TYPE "CardEntryKind" USING "kind"::text::"CardEntryKind",
  ADD COLUMN "callerKey" TEXT, ADD COLUMN "terms" INTEGER NOT NULL DEFAULT 0;
DROP TYPE "OldCardEntryKind";
CREATE INDEX "CardEntry_storeId_callerKey_idx" ON "CardEntry"("storeId", "callerKey") WHERE ("callerKey" IS NOT NULL);

INSERT INTO "CardEntry" ("storeId", "key", "customerId", "kind", "stamps", "at")
SELECT s."id", 'upgrade:' || e."customerId", e."customerId", 'adjustment', sum(size + e."stamps"), max(e."at")
FROM "CardEntry" e JOIN "Store" s ON s."id" = e."storeId", LATERAL (SELECT (s."settings" #>> '{card,size}')::int AS size) card
WHERE e."kind" = 'reward' AND e."undoneAt" IS NULL GROUP BY s."id", e."customerId" HAVING sum(size + e."stamps") <> 0;

ALTER TABLE "Customer" ADD COLUMN "stampsEarned" INTEGER[] DEFAULT ARRAY[]::INTEGER[];
UPDATE "Customer" c SET "stampsEarned" = ARRAY[c."stamps" + c."rewardsRedeemed" * (s."settings" #>> '{card,size}')::int]
FROM "Store" s WHERE s."id" = c."storeId" AND (c."stamps" <> 0 OR c."rewardsRedeemed" <> 0);
ALTER TABLE "Customer" DROP COLUMN "stamps";
