-- AlterTable
ALTER TABLE "ConsentEvent" ADD COLUMN     "confirmAt" TIMESTAMP(3);

-- CreateIndex
CREATE INDEX "ConsentEvent_storeId_confirmAt_idx" ON "ConsentEvent"("storeId", "confirmAt") WHERE ("confirmAt" IS NOT NULL);
