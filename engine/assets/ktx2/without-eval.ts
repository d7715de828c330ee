// The transcoder's bindings, from Emscripten, write the source of their wrappers at run time, which would need
// 'unsafe-eval' in a page's policy. These closures do the same, with the variables that are in scope where they go.

const CALL_FROM_SCRIPT = `function (...values) {
  const destructors = [];
  const wired = values.map((value, i) => argTypes[i + 2].toWireType(destructors, value));
  if (isClassMethodFunc) wired.unshift(argTypes[1].toWireType(destructors, this));
  const result = cppInvokerFunc(cppTargetFunc, ...wired);
  runDestructors(destructors);
  if (returns) return argTypes[0].fromWireType(result);
}`;

/** Its `kind` is 0 for a method, and 1 for a constructor. */
const CALL_FROM_WASM = `(target, callee, destructors, next) => {
  const values = types.map((type) => type.readValueFromPointer((next += type.argPackAdvance) - type.argPackAdvance));
  const result = kind === 1 ? new callee(...values) : callee.call(...(kind === 0 ? [target] : []), ...values);
  if (!retType.isVoid) return emval_returnValue(retType, destructors, result);
}`;

export const withoutEval = (transcoderScript: string): string =>
  transcoderScript
    .replace('newFunc(Function,args)(...closureArgs)', CALL_FROM_SCRIPT)
    .replace('newFunc(Function,params)(...args)', CALL_FROM_WASM);
