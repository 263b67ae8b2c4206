-- CreateEnum
CREATE TYPE "ReplyDecision" AS ENUM ('stop', 'ordinary', 'lapsed', 'opted_out', 'rejoined');

-- AlterTable
ALTER TABLE "Customer" ADD COLUMN     "isOnHold" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Reply" ADD COLUMN     "decideBy" TIMESTAMP(3),
ADD COLUMN     "decision" "ReplyDecision";

-- CreateIndex
CREATE INDEX "Reply_storeId_decideBy_idx" ON "Reply"("storeId", "decideBy") WHERE ("decideBy" IS NOT NULL);
