export const claimedOnTheSide = (id: number): string => `the command for #${id} claimed this too, and has ended`;

export const AGAIN_WITH_MESSAGE = 'to run again with a new message; the work so far is kept';
