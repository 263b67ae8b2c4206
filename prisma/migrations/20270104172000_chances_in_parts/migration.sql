UPDATE "Forecast" SET "nextVisitByDay" = ARRAY(SELECT round(chance * 100000) FROM unnest("nextVisitByDay") chance);
ALTER TABLE "Forecast" ALTER COLUMN "nextVisitByDay" SET DATA TYPE INTEGER[];
