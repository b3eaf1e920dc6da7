/** What stands in for a secret. */
export const MASK = "***";

// Most words count only at the end of a name: accessToken is a secret, tokenCount and maxTokens are not.
const SECRET_NAME =
  /passw(or)?d|secret|(token|(api|access|private).?key|authorization|cookie|credentials?|sess(ion)?.?id|signature|passphrase|jwt|csrf|pwd)]?$|^(auth|pass|otp|pin|cv[cv]|sig)$/i;

/** Says whether a field, header or parameter of this name is likely to hold a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** Masks the password and the secret parameters of a URL, of a form body, or of those within a text. */
export function maskUrl(url: string): string {
  return url
    .replace(/(\/\/[^\s/:@]*:)[^\s/@]+@/g, `$1${MASK}@`)
    .replace(/(^|[?&#;])([\w.%[\]-]+)=[^\s&#;"'?]+/g, (field, before, name) =>
      isSecretName(name.replace(/%5D$/i, "")) ? `${before}${name}=${MASK}` : field,
    );
}
