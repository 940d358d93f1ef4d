import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.pure.js";
import { privateMember } from "./checked.js";

/** The plugins that take part in a material's shaders. */
export function activePluginsOf({ pluginManager }: Material): readonly MaterialPluginBase[] {
    return pluginManager ? privateMember(pluginManager, "_activePlugins") : [];
}
