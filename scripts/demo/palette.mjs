const FINISHES = {
  oak: { color: '#c9975e', roughness: 0.55 },
  walnut: { color: '#74482c', roughness: 0.45 },
  ebony: { color: '#2b211c', roughness: 0.6 },
  ivory: { color: '#f4ecdd', roughness: 0.5 },
  linen: { color: '#e9dcc4' },
  flax: { color: '#e6c48c' },
  rust: { color: '#bb5f38' },
  ochre: { color: '#dba23f' },
  teal: { color: '#356a6c' },
  sage: { color: '#8aa088', roughness: 0.55 },
  navy: { color: '#2f4058' },
  clay: { color: '#c9805a', thin: true },
  glaze: { color: '#eee6d6', roughness: 0.25, thin: true },
  enamel: { color: '#2f5d56', roughness: 0.3, thin: true },
  brass: { color: '#e3b866', roughness: 0.35, metalness: 1 },
  leaf: { color: '#4c7d45', roughness: 0.5 },
  moss: { color: '#7d9a4a' },
  autumn: { color: '#d39440' },
  stone: { color: '#ead7b5' },
  wine: { color: '#8c2f2a' },
  slate: { color: '#54474a', roughness: 0.7 },
  sinter: { color: '#9a7358', roughness: 0.5 },
  crystal: { color: '#2aa8b8', roughness: 0.2, glow: { color: '#37d6e0', strength: 0.7 } },
  amethyst: { color: '#7a55c8', roughness: 0.2, glow: { color: '#a074ff', strength: 0.6 } },
  water: { color: '#0c4a54', roughness: 0.12, glow: { color: '#0e8d98', strength: 0.35 } },
  shade: { color: '#6b5a40', thin: true, glow: { color: '#ffcf8f', strength: 1.2 } },
  bulb: { color: '#000000', glow: { color: '#ffe2b0', strength: 4 } },
};

/** The materials that all the models draw from. */
export const palette = Object.fromEntries(
  Object.entries(FINISHES).map(([name, finish]) => [name, { name, ...finish }]),
);
