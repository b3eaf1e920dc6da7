// A bundle moves this line.

export function charge(cents) {
  if (cents < 0) {
    throw new RangeError("negative");
  }
}
