-- AlterTable
ALTER TABLE "Visit" ADD COLUMN     "repeatedBy" JSONB;
