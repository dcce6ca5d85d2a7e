// Long sums are generators that yield often. Here they run in slices, so the page never freezes.
"use strict";
{
  const SLICE_MILLISECONDS = 100;
  const MOST_REMEMBERED = 40;

  // A message lets the browser paint and take input as a timer would, but is never delayed.
  const pause = () =>
    new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resume(port1.close());
      port2.postMessage(null);
    });

  /** Run a generator to its end and give its value, unless `signal` aborts it first. */
  async function finish(work, signal) {
    while (!signal?.aborted) {
      const deadline = performance.now() + SLICE_MILLISECONDS;
      while (performance.now() < deadline) {
        const { done, value } = work.next();
        if (done) return value;
      }
      await pause();
    }
  }

  /** Wrap a generator function, so that its recent results and refusals are not worked out again. */
  function remembering(keyOf, work, most = MOST_REMEMBERED) {
    const known = new Map();
    return function* (...given) {
      const key = keyOf(...given);
      if (!known.has(key)) {
        try {
          known.set(key, yield* work(...given));
        } catch (error) {
          if (!(error instanceof odds.OutOfReach)) throw error;
          known.set(key, error);
        }
        if (known.size > most) known.delete(known.keys().next().value);
      }
      if (known.get(key) instanceof odds.OutOfReach) throw known.get(key);
      return known.get(key);
    };
  }

  Object.assign(odds, { finish, remembering });
}
