-- AlterTable
ALTER TABLE "Sender" ADD COLUMN     "apiKeySid" TEXT,
ADD COLUMN     "webhookSecret" TEXT;
