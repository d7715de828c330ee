/** The kit's tags. By name, since the bar may come from a bundle of its own. */
export const TAG_NAME = /^(meep|audio|acoustic)-|^(probe-gi|sdf-proxy|segmented-resource-bar)$/;
