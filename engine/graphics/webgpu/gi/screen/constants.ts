/** The moving bodies that shorten the history around them. Of more, those that look largest count. */
export const MOST_DISTURBANCES = 16;
