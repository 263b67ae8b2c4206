/** The normal prior on each of layer 2's coefficients: the ridge pulls a store toward what shops have in common. */
export const COEFFICIENT_PRIOR = { means: [] as number[], sds: [] as number[] };

/** Adds coefficients with these prior means, and gives the place of the first. */
function group(sd: number, ...means: number[]): number {
  COEFFICIENT_PRIOR.sds.push(...means.map((): number => sd));
  return COEFFICIENT_PRIOR.means.push(...means) - means.length;
}

/** Where each input's coefficients start. `writeInputs` defines the inputs, in this order. */
export const INPUT = {
  constant: group(0.3, -0.25),
  hazard: group(0.15, -0.4),
  active: group(0.15, -0.25),
  pausing: group(0.4, 0.5),
  holiday: group(1.5, 0),
  level: group(0.1, 0, 0),
  storeWeekday: group(0.1, 1),
  ownWeekday: group(0.3, 0.45),
  loyalWeekday: group(0.4, 0.6),
  nearWeekday: group(0.15, 0.2),
  wholeWeeks: group(0.25, 0.25),
  weekCount: group(0.15, 0, 0, 0, 0.1, 0.05, 0, 0, 0.05),
  nearlyWholeWeeks: group(0.15, 0.1),
  faded: group(0.25, 0.2, 0.35, 0.35),
  oneTime: group(0.25, 0),
  oneTimeHazard: group(0.1, 0.15),
  oneTimeEarly: group(0.4, 0.4),
  oneTimeLogAway: group(0.1, -0.1),
  oneTimeAway: group(0.3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
  visits: group(0.25, -0.4),
  secondVisit: group(0.25, -0.1),
  tenure: group(0.1, 0.25),
  early: group(0.4, 0.3),
  logAway: group(0.1, -0.25),
  away: group(0.2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
  lateness: group(0.2, -0.4, -0.2, -0.15, 0.05, 0.2, 0.1, 0.15, 0.05),
  sameGap: group(0.3, 0.25),
  closeGap: group(0.4, 0),
  likeGap: group(0.5, 0.55),
  doubleGap: group(0.3, 0.15),
} as const;
