/** Whether `USER` or `USER:GROUP`, by name or id, is root in root's group. An image that names no user means root. */
export const isRoot = (user: string) => /^(root|0|)(:(root|0))?$/.test(user);
