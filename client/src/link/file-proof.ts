/**
 * Only a file:// page can load a script from disk. The hub's script leaves a secret on its own element.
 * A page that cannot load it has no proof, and waits for approval.
 */
export function readFileProof(file: string): Promise<string | undefined> {
  const script = document.createElement("script");
  try {
    script.src = file;
  } catch {
    return Promise.resolve(undefined); // The page requires Trusted Types.
  }
  return new Promise((resolve) => {
    const finish = () => {
      script.remove();
      resolve(script.dataset.proof);
    };
    script.addEventListener("load", finish);
    script.addEventListener("error", finish);
    document.documentElement.append(script);
  });
}
