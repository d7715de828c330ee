/** The fields of a look that each turn on a pass of their own. */
export type Effect = 'background' | 'groundShadow' | 'bloom' | 'fog';

/** What a picture can be drawn without, if the GPU refuses it or its code does not arrive. */
export type Feature =
  | Effect
  | 'view'
  | 'bouncedLight'
  | 'postProcessing'
  | 'culling'
  | 'metering'
  | 'toneMapping'
  | 'panorama'
  | 'shadows'
  | 'seeThrough'
  | 'textures'
  | 'size';

export type Features = Partial<Record<Feature, boolean>>;
