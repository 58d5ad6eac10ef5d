export const eng: string[];
