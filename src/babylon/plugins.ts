import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.pure.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import {
    MaterialPluginEvent,
    type MaterialPluginPrepareEffect,
} from "@babylonjs/core/Materials/materialPluginEvent.js";
import { privateMember, setPrivateMember } from "./checked.js";
import { wrap } from "./patch.js";

/** The plugins that take part in a material's shaders. */
export function activePluginsOf({ pluginManager }: Material): readonly MaterialPluginBase[] {
    return pluginManager ? privateMember(pluginManager, "_activePlugins") : [];
}

/** Babylon cannot remove a plugin, but it calls only the active ones. */
export function deactivate(plugin: MaterialPluginBase, { pluginManager }: Material): void {
    for (const name of pluginManager ? ["_activePlugins", "_activePluginsForExtraEvents"] : []) {
        const plugins = privateMember<MaterialPluginBase[]>(pluginManager!, name);
        if (plugins.includes(plugin)) plugins.splice(plugins.indexOf(plugin), 1);
    }
}

/**
 * Calls back when a material is about to make an effect, after every plugin has had its say.
 * A plugin's own hooks know neither the defines nor the whole text, and its uniforms are fixed once.
 */
export function onPrepareEffect(material: Material, callback: (effect: MaterialPluginPrepareEffect) => void): void {
    type Manager = { _handlePluginEvent(id: MaterialPluginEvent, info: MaterialPluginPrepareEffect): void };
    wrap(material.pluginManager as unknown as Manager, "_handlePluginEvent", (handle, id, info) => {
        handle(id, info);
        if (id === MaterialPluginEvent.PrepareEffect) callback(info);
    });
}

/** A stock material declares a mesh's uvs only if it has a texture. */
export const declareUvs = (defines: MaterialDefines): void => setPrivateMember(defines, "_needUVs", true);
