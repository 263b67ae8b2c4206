/** The part of jstat that this project uses. The package has no types, and only its default import works. */
declare module "jstat" {
  const jStat: {
    gammaln(x: number): number;
    betaln(a: number, b: number): number;
    /** The continued fraction of the incomplete beta; it converges fast for x < (a + 1) / (a + b + 2). */
    betacf(x: number, a: number, b: number): number;
    /** The distribution function of Gamma(a, 1); NaN at Infinity. */
    lowRegGamma(a: number, x: number): number;
    erf(x: number): number;
  };
  export default jStat;
}
