export const claimedOnTheSide = (id: number): string => `the command for #${id} claimed this too, and has ended`;
