-- An erasure opted out its customer's numbers and codes at its own time. Whoever was a customer then and still is
-- merely opted out at the same moment.
INSERT INTO "Suppression" ("storeId", "digest", "at")
SELECT "storeId", sha256('erased'::bytea || "digest"), "at" FROM "Suppression" x
WHERE ("storeId", "at") IN (SELECT "storeId", "at" FROM "Erasure") AND NOT EXISTS (
  SELECT FROM "Customer" c JOIN "Store" s ON s."id" = c."storeId"
  WHERE s."id" = x."storeId" AND c."createdAt" <= x."at" AND sha256(convert_to(s."salt" || c."phone", 'UTF8')) = x."digest");
