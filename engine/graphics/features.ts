/** What a picture can be drawn without, if the GPU refuses it or its code does not arrive. */
export type Feature =
  'view' | 'bouncedLight' | 'postProcessing' | 'metering' | 'panorama' | 'shadows' | 'seeThrough' | 'textures' | 'size';

export type Features = Partial<Record<Feature, boolean>>;
