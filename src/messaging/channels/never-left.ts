interface NetworkError {
  code?: unknown;
  syscall?: string;
  cause?: unknown;
  errors?: unknown[];
}

const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$/;

/** A certificate is checked before any of the request is written. */
const BAD_CERTIFICATE = /^(CERT_|ERR_TLS_CERT_|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF))|SELF_SIGNED_CERT/;

/** Whether a call that failed with this error provably did not reach the provider. */
export function neverLeft(error: unknown): boolean {
  if (!error) return false;
  const { code, syscall, cause, errors } = error as NetworkError;
  if ([NO_CONNECTION, BAD_CERTIFICATE].some((pattern) => pattern.test(String(code)))) return true;
  // "No route" and a time-out can also end a connection that has carried the request, so the step matters.
  if (syscall === "connect" || syscall === "getaddrinfo") return true;
  // A host with several addresses fails once for each.
  return Array.isArray(errors) && errors.length > 0 ? errors.every(neverLeft) : neverLeft(cause);
}
