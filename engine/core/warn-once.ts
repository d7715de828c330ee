/**
 * Wraps `warn` so that it tells each topic once, and only after the running frame, since a listener may change the
 * scene. A message is its own topic unless one is given.
 */
export function warnOnce(warn: (message: string) => void): (message: string, topic?: string) => void {
  const told = new Set<string>();
  return (message, topic = message) => {
    if (!told.has(topic)) queueMicrotask(() => warn(message));
    told.add(topic);
  };
}
