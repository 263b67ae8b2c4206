-- AlterTable
ALTER TABLE "Store" ADD COLUMN     "awaitedFiles" JSONB,
ADD COLUMN     "missingDays" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "openDays" INTEGER[] DEFAULT ARRAY[]::INTEGER[];
