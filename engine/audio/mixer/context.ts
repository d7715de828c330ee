// The mixer's context is standardized-audio-context's, whose own types do not compile under TypeScript 7. So it is
// described by the platform's types, and no declaration that the package ships may name that library.
import * as standardized from 'standardized-audio-context';

/** An `AudioContext` in all but class: make nodes with its methods, since the platform's constructors refuse it. */
export type MixerContext = Omit<AudioContext, 'createScriptProcessor' | 'getOutputTimestamp' | 'outputLatency'>;

export const createContext = (): MixerContext => new standardized.AudioContext() as unknown as MixerContext;

/** Throws where there are no worklets. */
export function workletOf({ audioWorklet }: MixerContext): AudioWorklet {
  if (standardized.AudioWorkletNode && audioWorklet) return audioWorklet;
  throw new Error('sound needs an AudioWorklet, which browsers offer only on https: and localhost');
}

export function createWorkletNode(
  context: MixerContext,
  name: string,
  options: AudioWorkletNodeOptions,
): AudioWorkletNode {
  const WorkletNode = standardized.AudioWorkletNode as unknown as new (...made: unknown[]) => AudioWorkletNode;
  return new WorkletNode(context, name, options);
}
