"""A Blender add-on that plays a Throng PLY cache and puts a model on each particle."""

import os
import re
from collections.abc import Iterable

import bpy
import numpy as np
from bpy.app.handlers import persistent
from bpy_extras.io_utils import ImportHelper

bl_info = {
    "name": "Throng cache",
    "description": "Play a Throng PLY sequence, with its attributes, and instance a model on it",
    "location": "File > Import > Throng Cache",
    "blender": (3, 4, 0),
    "category": "Import-Export",
}

PLY_TYPES = {"uchar": "u1", "int": "<i4", "float": "<f4", "double": "<f8"}
VECTORS = {"velocity": "v", "heading": "heading_", "path": "path_"}  # and their columns' prefixes


def read_ply(path: str) -> tuple[np.ndarray, str]:
    """Return the records of a PLY file that Throng wrote, and its up axis."""
    columns, count, up = [], 0, "Z"
    with open(path, "rb") as file:
        if [file.readline(64) for _ in range(3)][2] != b"comment Written by Throng\n":
            raise ValueError(f"{path} is not a Throng cache; write one with: throng run -o 'crowd.####.ply'")
        for line in iter(file.readline, b"end_header\n"):
            words = line.decode("ascii").split()
            if not words:
                raise ValueError(f"{path} is cut short; write it again")
            if words == ["comment", "up", "y"]:
                up = "Y"
            elif words[:2] == ["element", "vertex"]:
                count = int(words[2])
            elif words[0] == "element":
                raise ValueError(f"{path} is a graph, not particles; use File > Import > Stanford")
            elif words[0] == "property":
                columns.append((words[2], PLY_TYPES[words[1]]))
        records = np.fromfile(file, columns, count)
    if len(records) < count:
        raise ValueError(f"{path} is cut short; write it again")
    if not {"x", "y", "z"} <= set(records.dtype.names or ()):
        raise ValueError(f'{path} has no positions; add "position" to the scene\'s [output] columns')
    return records, up


def list_frames(path: str) -> dict[int, str]:
    """Return the files of the sequence that one file belongs to, by frame."""
    folder, name = os.path.split(path)
    parts = re.fullmatch(r"(.*?)\d+(\D*)", name)
    if not parts:
        return {0: path}
    sibling = re.compile(re.escape(parts[1]) + r"(\d+)" + re.escape(parts[2]))
    matches = filter(None, map(sibling.fullmatch, os.listdir(folder)))
    return {int(match[1]): os.path.join(folder, match[0]) for match in matches} or {0: path}


def shown_at(frame: int, frames: list[int]) -> int:
    """Return the latest of the frames that has come, or else the first."""
    return max((f for f in frames if f <= frame), default=min(frames))


def read_frame(path: str, frame: int) -> tuple[np.ndarray, str]:
    """Return one frame's records, from a file per frame or from one file of them all."""
    files = list_frames(path)
    records, up = read_ply(files[shown_at(frame, list(files))])
    if "frame" in records.dtype.names and len(records) > 0:
        records = records[records["frame"] == shown_at(frame, np.unique(records["frame"]).tolist())]
    return records, up


def vectors(records: np.ndarray, prefix: str, up: str) -> np.ndarray:
    """Return three columns in Blender's axes, undoing what its OBJ exporter does."""
    x, y, z = (records[prefix + axis].astype(np.float32) for axis in "xyz")
    return np.column_stack((x, -z, y) if up == "Y" else (x, y, z))


def rotations(records: np.ndarray, up: str) -> np.ndarray:
    """Return `orient` as Euler angles, for a model that faces +X with Z up."""
    axis, w = vectors(records, "orient_", up), records["orient_w"][:, None]

    def turned(v: tuple[int, int, int]) -> np.ndarray:
        return (v + 2 * np.cross(axis, np.cross(axis, v) + w * v)).T

    # With y up, Throng's model faces +z, which is Blender's -Y.
    forward, left = (turned((0, -1, 0)), turned((1, 0, 0))) if up == "Y" else (turned((1, 0, 0)), turned((0, 1, 0)))
    top = np.cross(forward, left, axis=0)
    level = np.hypot(forward[0], forward[1])
    upright = level < 1e-4  # straight up or down, yaw and roll are one turn
    roll = np.where(upright, 0, np.arctan2(left[2], top[2]))
    yaw = np.where(upright, np.arctan2(-left[0], left[1]), np.arctan2(forward[1], forward[0]))
    return np.column_stack((roll, np.arctan2(-forward[2], level), yaw))


def fill_mesh(mesh: bpy.types.Mesh, records: np.ndarray, up: str) -> None:
    """Make a vertex of each record, with its columns as attributes."""
    mesh.clear_geometry()
    mesh.vertices.add(len(records))
    mesh.vertices.foreach_set("co", vectors(records, "", up).ravel())
    left = set(records.dtype.names) - {"x", "y", "z"}

    def take(prefix: str, parts: Iterable[str]) -> bool:
        names = {prefix + part for part in parts}
        found = names <= left
        if found:
            left.difference_update(names)
        return found

    def add(name: str, kind: str, values: np.ndarray) -> None:
        data = mesh.attributes.new(name, kind, "POINT").data
        flat = np.ascontiguousarray(values, np.int32 if kind == "INT" else np.float32).ravel()
        data.foreach_set("vector" if kind == "FLOAT_VECTOR" else "value", flat)

    if take("orient_", "xyzw"):
        add("rotation", "FLOAT_VECTOR", rotations(records, up))
    for name, prefix in VECTORS.items():
        if take(prefix, "xyz"):
            add(name, "FLOAT_VECTOR", vectors(records, prefix, up))
    if take("", ["id"]):  # Blender's own id, which steadies its random values, has 32 bits
        add("id", "INT", records["id"].astype(np.int64) % 2**31)
    for name in sorted(left):
        add(name, "FLOAT" if records.dtype[name].kind == "f" else "INT", records[name])
    mesh.update()


def load(crowd: bpy.types.Object, frame: int) -> None:
    records, up = read_frame(bpy.path.abspath(crowd["throng_file"]), frame)
    fill_mesh(crowd.data, records, up if crowd["throng_up"] == "AUTO" else crowd["throng_up"])


@persistent
def follow_frame(scene: bpy.types.Scene, _depsgraph: bpy.types.Depsgraph | None = None) -> None:
    for crowd in scene.objects:
        if "throng_file" in crowd:
            try:
                load(crowd, scene.frame_current)
            except (OSError, ValueError) as error:
                crowd.data.clear_geometry()  # an old frame must not pass for this one
                print(f"Throng: {error}")


def instance_on(crowd: bpy.types.Object, model: bpy.types.Object) -> None:
    """Add a Geometry Nodes modifier that puts the model on each vertex."""
    tree = bpy.data.node_groups.new("Throng instances", "GeometryNodeTree")
    if bpy.app.version < (4, 0):
        tree.inputs.new("NodeSocketGeometry", "Geometry")
        tree.outputs.new("NodeSocketGeometry", "Geometry")
    else:
        for way in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")

    def node(kind: str, x: int, y: int) -> bpy.types.Node:
        made = tree.nodes.new(kind)
        made.location = (x, y)
        return made

    points, result = node("NodeGroupInput", -300, 100), node("NodeGroupOutput", 250, 0)
    source, rotation = node("GeometryNodeObjectInfo", -300, 0), node("GeometryNodeInputNamedAttribute", -300, -250)
    instances = node("GeometryNodeInstanceOnPoints", 0, 0)
    source.inputs["Object"].default_value = model
    rotation.data_type = "FLOAT_VECTOR"
    rotation.inputs["Name"].default_value = "rotation"
    tree.links.new(points.outputs[0], instances.inputs["Points"])
    tree.links.new(source.outputs["Geometry"], instances.inputs["Instance"])
    tree.links.new(source.outputs["Scale"], instances.inputs["Scale"])
    tree.links.new(next(socket for socket in rotation.outputs if socket.enabled), instances.inputs["Rotation"])
    tree.links.new(instances.outputs[0], result.inputs[0])
    crowd.modifiers.new("Throng instances", "NODES").node_group = tree


class ImportCache(bpy.types.Operator, ImportHelper):
    """Play a Throng PLY sequence. The selected object is put on each particle"""

    bl_idname = "import_scene.throng_cache"
    bl_label = "Import Throng Cache"
    bl_options = {"REGISTER", "UNDO"}

    # Blender declares properties as annotations, which are not types.
    filter_glob: bpy.props.StringProperty(default="*.ply", options={"HIDDEN"})  # type: ignore[valid-type]
    up: bpy.props.EnumProperty(  # type: ignore[valid-type]
        name="Up",
        items=[
            ("AUTO", "As the cache says", "Z, unless the cache says that the scene had y up"),
            ("Y", "Y", "For a cache that does not say"),
            ("Z", "Z", "Leave the axes as they are"),
        ],
    )

    def execute(self, context: bpy.types.Context) -> set[str]:
        name = os.path.basename(self.filepath).split(".")[0]
        mesh = bpy.data.meshes.new(name)
        crowd = bpy.data.objects.new(name, mesh)
        crowd["throng_file"], crowd["throng_up"] = self.filepath, self.up
        try:
            load(crowd, context.scene.frame_current)
        except (OSError, ValueError) as error:
            bpy.data.meshes.remove(mesh)  # and its object with it
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        context.collection.objects.link(crowd)
        if context.active_object in context.selected_objects:
            instance_on(crowd, context.active_object)
            if mesh.vertices and "rotation" not in mesh.attributes:
                self.report({"WARNING"}, 'The models will not turn; add "orient" to the scene\'s [output] channels')
        # A render runs beside the interface, which must not draw a mesh that is being filled.
        context.scene.render.use_lock_interface = True
        return {"FINISHED"}


def draw_menu(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ImportCache.bl_idname, text="Throng Cache (.ply)")


def register() -> None:
    bpy.utils.register_class(ImportCache)
    bpy.types.TOPBAR_MT_file_import.append(draw_menu)
    bpy.app.handlers.frame_change_pre.append(follow_frame)


def unregister() -> None:
    bpy.app.handlers.frame_change_pre.remove(follow_frame)
    bpy.types.TOPBAR_MT_file_import.remove(draw_menu)
    bpy.utils.unregister_class(ImportCache)
