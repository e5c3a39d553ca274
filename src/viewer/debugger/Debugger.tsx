export const Debugger = (props: object): null => void props ?? null;
