export const slider = (min, max, step = 0.01) => ({ control: { type: 'range', min, max, step } });

export const choice = (...options) => ({ control: options.length > 4 ? 'select' : 'inline-radio', options });

export const color = { control: 'color' };

export const acousticMaterial = choice('generic', 'brick', 'concrete', 'glass', 'plaster', 'wood', 'metal', 'curtain');
