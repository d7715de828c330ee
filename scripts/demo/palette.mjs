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
  shade: { color: '#6b5a40', thin: true, glow: { color: '#ffcf8f', strength: 1.2 } },
  bulb: { color: '#000000', glow: { color: '#ffe2b0', strength: 4 } },
};

/** The materials that all the models draw from. */
export const palette = Object.fromEntries(
  Object.entries(FINISHES).map(([name, finish]) => [name, { name, ...finish }]),
);
