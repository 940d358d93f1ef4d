export * from "../babylon/types.js";
