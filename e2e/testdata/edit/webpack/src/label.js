export const label = "Label 0";
