/** Returns a function that picks one of its arguments, the same way on each run. */
export function seededPicker(seed: number) {
  return <Choice>(...choices: Choice[]): Choice => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length] as Choice;
  };
}
