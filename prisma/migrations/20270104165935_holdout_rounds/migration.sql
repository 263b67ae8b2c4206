-- AlterTable
ALTER TABLE "Store" ADD COLUMN     "holdoutRounds" JSONB NOT NULL DEFAULT '[]';

-- The first release did not record changes of the share. A text whose group disagrees with today's share shows one,
-- and the lots of such texts show who was moved. That round ends with its last text.
WITH lots AS (
  SELECT s.id, coalesce((s.settings->>'holdoutPercent')::int, 10) AS percent, m.at, m.status::text = 'held_out' AS held,
    CASE WHEN c."mergedIds" = '{}' THEN
      ('x' || left(encode(sha256(convert_to('holdout ' || s.salt || ' ' || c.id, 'UTF8')), 'hex'), 8))::bit(32)::bigint
    END AS lot
  FROM "Store" s JOIN "Message" m ON m."storeId" = s.id JOIN "Customer" c ON c.id = m."customerId"
  WHERE m.marketing AND (m.live OR s.sandbox) AND m.status::text <> 'dropped'
), bounds AS (
  SELECT id, percent, percent * 4294967296 / 100.0 AS cut, max(at) AS last,
    min(lot) FILTER (WHERE NOT held) AS texted, max(lot) FILTER (WHERE held) AS held
  FROM lots GROUP BY id, percent
)
UPDATE "Store" s SET "holdoutRounds" = jsonb_build_array(jsonb_build_object(
  'percent', percent,
  'endedAt', (extract(epoch FROM last) * 1000)::bigint,
  'mixedLots', jsonb_build_array(least(texted, cut), greatest(held, cut))))
FROM bounds WHERE bounds.id = s.id AND (texted < cut OR held >= cut);
