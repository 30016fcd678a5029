package dev.loadjob.e2e.packaging;

import dev.loadjob.api.LoadJob;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.Project;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LoadState;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.BaseLib;

/** What examples/argocd/health.lua says of a job. */
record ArgoHealth(String status, String message) {
    /** Argo CD opens few of Lua's libraries to a health check, so this opens only the base. */
    static ArgoHealth of(LoadJob job) {
        var lua = new Globals();
        lua.load(new BaseLib());
        LoadState.install(lua);
        LuaC.install(lua);
        lua.set("obj", toLua(Cluster.client().getKubernetesSerialization().convertValue(job, Map.class)));
        LuaValue health = lua.load(Project.read("examples/argocd/health.lua")).call();
        return new ArgoHealth(
                health.get("status").checkjstring(), health.get("message").checkjstring());
    }

    private static LuaValue toLua(Object json) {
        if (json instanceof Map<?, ?> map) {
            var table = new LuaTable();
            map.forEach((key, value) -> table.set((String) key, toLua(value)));
            return table;
        }
        if (json instanceof List<?> list) {
            return LuaValue.listOf(list.stream().map(ArgoHealth::toLua).toArray(LuaValue[]::new));
        }
        if (json instanceof Number number) {
            return LuaValue.valueOf(number.doubleValue());
        }
        return json == null ? LuaValue.NIL : LuaValue.valueOf(json.toString());
    }
}
