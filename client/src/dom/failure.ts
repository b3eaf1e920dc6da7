import type { Problem } from "../wire.gen";

/** An expected failure. Thrown from an operation, it reaches the hub as facts for it to word. */
export class Failure {
  constructor(readonly problem: Problem) {}
}
