ALTER TABLE "Message" RENAME COLUMN "phone" TO "address";
ALTER TABLE "Message" ADD COLUMN "channel" TEXT NOT NULL DEFAULT 'sms';
ALTER TABLE "Reply" RENAME COLUMN "phone" TO "address";
