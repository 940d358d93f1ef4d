/** Surface gradients: Mikkelsen, "Surface Gradient-Based Bump Mapping Framework" (2020). */
import { direction } from "../../graph/define/fittingOutput.js";
import { float } from "../../graph/define/ports.js";

export const GRADIENT = { gradient: direction("The surface gradient, in world space. Gradients add, in any order.") };
export const STRENGTH = float("Scales the slope.", 1);
