/** The normal prior on each of layer 2's coefficients: the ridge pulls a store toward what shops have in common. */
export const COEFFICIENT_PRIOR = { means: [] as number[], sds: [] as number[] };

/** Adds coefficients with these prior means, and gives the place of the first. */
function group(sd: number, ...means: number[]): number {
  COEFFICIENT_PRIOR.sds.push(...means.map((): number => sd));
  return COEFFICIENT_PRIOR.means.push(...means) - means.length;
}

/** Where each input's coefficients start. `writeInputs` defines the inputs, in this order. */
export const INPUT = {
  constant: group(0.3, -0.2),
  hazard: group(0.15, -0.35),
  active: group(0.15, -0.3),
  holiday: group(1.5, 0),
  level: group(0.1, 0, 0),
  storeWeekday: group(0.1, 1),
  ownWeekday: group(0.3, 0.55),
  loyalWeekday: group(0.3, 0.3),
  nearWeekday: group(0.15, 0.2),
  wholeWeeks: group(0.25, 0.4),
  weekCount: group(0.15, 0, 0, 0, 0.1, 0.05, 0, 0, 0.05),
  nearlyWholeWeeks: group(0.15, 0.1),
  faded: group(0.25, 0.2, 0.35, 0.35),
  oneTime: group(0.25, 0),
  oneTimeHazard: group(0.1, 0.1),
  oneTimeEarly: group(0.4, 0.2),
  oneTimeLogAway: group(0.1, -0.1),
  oneTimeAway: group(0.3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
  visits: group(0.25, -0.3),
  secondVisit: group(0.25, -0.1),
  tenure: group(0.1, 0.2),
  early: group(0.4, 0.3),
  logAway: group(0.1, -0.2),
  away: group(0.2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
  lateness: group(0.2, -0.4, -0.2, -0.15, 0.05, 0.2, 0.1, 0.15, 0.05),
  sameGap: group(0.3, 0.25),
  closeGap: group(0.4, 0.2),
  likeGap: group(0.4, 0.4),
  doubleGap: group(0.3, 0.15),
} as const;
