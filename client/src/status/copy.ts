// The Copy buttons of the set-up.

export async function copy(button: HTMLElement): Promise<void> {
  const text = button.nextElementSibling as HTMLElement;
  getSelection()?.selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // Only a secure origin may write to the clipboard.
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}
