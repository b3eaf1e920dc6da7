export const unused = "Unused 0";
