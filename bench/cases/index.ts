import { anisotropy } from "./anisotropy.js";
import { displacement } from "./displacement.js";
import { heightBlend } from "./heightBlend.js";
import { hosts } from "./hosts.js";
import { lifetimes } from "./lifetimes.js";
import { normalMaps } from "./normalMaps.js";
import { perFrame } from "./perFrame.js";
import { rebuiltNormal } from "./rebuiltNormal.js";
import { startUp } from "./startUp.js";
import { wholeMaterials } from "./wholeMaterials.js";

export const CASES = [
    ...rebuiltNormal,
    ...displacement,
    ...heightBlend,
    ...normalMaps,
    ...anisotropy,
    ...wholeMaterials,
    ...perFrame,
    ...hosts,
    ...lifetimes,
    ...startUp,
];
