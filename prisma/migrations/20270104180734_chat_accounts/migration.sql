-- AlterTable
ALTER TABLE "Customer" ADD COLUMN     "chat" TEXT,
ADD COLUMN     "chatConsentAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Message" ADD COLUMN     "answerToken" TEXT;

-- CreateTable
CREATE TABLE "ChatAccount" (
    "storeId" UUID NOT NULL,
    "addressPrefix" TEXT NOT NULL,
    "handle" TEXT NOT NULL,
    "accessToken" TEXT NOT NULL,
    "signingSecret" TEXT NOT NULL,
    "monthlyBudget" INTEGER NOT NULL,
    "messageCost" DOUBLE PRECISION NOT NULL,
    "ownerAddress" TEXT,

    CONSTRAINT "ChatAccount_pkey" PRIMARY KEY ("storeId")
);

-- CreateIndex
CREATE UNIQUE INDEX "ChatAccount_addressPrefix_key" ON "ChatAccount"("addressPrefix");

-- CreateIndex
CREATE UNIQUE INDEX "Customer_storeId_chat_key" ON "Customer"("storeId", "chat") WHERE (chat IS NOT NULL);

-- AddForeignKey
ALTER TABLE "ChatAccount" ADD CONSTRAINT "ChatAccount_storeId_fkey" FOREIGN KEY ("storeId") REFERENCES "Store"("id") ON DELETE CASCADE ON UPDATE CASCADE;
