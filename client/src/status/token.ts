// The form that asks for the token.

function openWith(token: string): void {
  location.replace(`?token=${encodeURIComponent(token)}`);
}

export function handleTokenForm(form: HTMLFormElement): void {
  // A token that was pasted into the address did not reach the hub whole if it has a # or an &.
  const pasted = /\?token=(.*[#&].*)/.exec(location.href)?.[1];
  if (pasted) openWith(pasted);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    openWith((form.querySelector("input") as HTMLInputElement).value.trim());
  });
}
