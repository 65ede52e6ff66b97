// Training is several times slower without SIMD, so the build keeps it on and checks that it took.

const FLAG = '-Ctarget-feature=+simd128';
/** The instruction f32x4.mul, of which the kernels have hundreds. */
const MULTIPLY = '\xfd\xe6\x01';

/** Flags in the environment replace those in .cargo/config.toml, so they need this one added. */
export function withSimd(env) {
  const { CARGO_ENCODED_RUSTFLAGS: encoded, RUSTFLAGS: plain } = env;
  if (encoded !== undefined) return { ...env, CARGO_ENCODED_RUSTFLAGS: encoded ? `${encoded}\x1f${FLAG}` : FLAG };
  return plain === undefined ? env : { ...env, RUSTFLAGS: `${plain} ${FLAG}` };
}

export const usesSimd = (wasm) => wasm.toString('latin1').split(MULTIPLY).length > 50;
