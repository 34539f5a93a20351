"""Goes from Blender to Throng and back, and checks what Blender then shows.

    blender -b --factory-startup --python-exit-code 1 --python check.py -- THRONG [PICTURE.jpg]

With a picture's name, it renders the one in the docs instead.
"""

import math
import os
import subprocess
import sys
import tempfile

import bpy
from mathutils import Matrix, Vector

ADD_ON = os.path.join(os.path.dirname(os.path.abspath(__file__)), "throng_cache.py")
FIRST, FPS, SPEED = 1001, 24, 6


def clear() -> None:
    bpy.data.batch_remove(bpy.data.objects)


def make_hills(cuts: int) -> bpy.types.Object:
    """Make ground without symmetry, so that a wrong axis cannot pass."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=cuts, y_subdivisions=cuts, size=10)
    for v in bpy.context.object.data.vertices:
        v.co.z = 0.7 * math.sin(0.9 * v.co.x + 0.5) * math.cos(0.7 * v.co.y - 0.4) + 0.08 * v.co.x
    return bpy.context.object


def export(up: str) -> str:
    """Export the ground with Blender's defaults: OBJ has y up, and PLY has z."""
    if up == "y":
        bpy.ops.wm.obj_export(filepath=os.path.abspath("ground.obj"), export_materials=False)
        return "ground.obj"
    bpy.ops.export_mesh.ply(filepath=os.path.abspath("ground.ply"))
    return "ground.ply"


def as_toml(place: Vector, up: str) -> str:
    return str([place.x, place.z, -place.y] if up == "y" else list(place))


def run(throng: str, scene: str, output: str) -> None:
    with open("scene.toml", "w", encoding="utf-8") as file:
        file.write(scene)
    subprocess.run([throng, "run", "scene.toml", "--every", "1", "-o", output], check=True)


def instances_at(frame: int) -> list[Matrix]:
    bpy.context.scene.frame_set(frame)
    return [i.matrix_world.copy() for i in bpy.context.evaluated_depsgraph_get().object_instances if i.is_instance]


def check_round_trip(throng: str, up: str, output: str) -> None:
    clear()
    ground = make_hills(8)
    corners = [v.co.copy() for v in ground.data.vertices]
    starts, goal = [corners[0], corners[8], corners[75]], corners[43]
    scene = f"""
        up = "{up}"
        start_frame = {FIRST}
        frames = 80
        fps = {FPS}
        graph.file = "{export(up)}"
        particles.points = [{", ".join(as_toml(start, up) for start in starts)}]
        particles.channels = {{ id = [4, 5, 9], size = [0.5, 1, 2] }}
        target.position = {as_toml(goal, up)}
        travel.speed = {SPEED}
        output.columns = ["id", "position", "velocity", "status", "orient", "size"]
    """
    run(throng, scene, output)
    bpy.ops.mesh.primitive_cone_add()
    bpy.ops.import_scene.throng_cache(filepath=os.path.abspath(output.replace("####", "1010")))
    crowd = next(o for o in bpy.data.objects if "throng_file" in o)

    def attribute(name: str) -> list[float]:
        return [item.value for item in crowd.data.attributes[name].data]

    for frame, places in ((1, starts), (FIRST, starts), (FIRST + 80, [goal] * 3)):
        for model, place in zip(instances_at(frame), places, strict=True):
            assert (model.translation - place).length < 1e-4, (frame, model.translation, place)
    assert (attribute("id"), attribute("size"), attribute("status")) == ([4, 5, 9], [0.5, 1, 2], [1, 1, 1])

    straight_steps, before = 0, instances_at(FIRST)
    for frame in range(FIRST + 1, FIRST + 40):
        now = instances_at(frame)
        for old, model, velocity in zip(before, now, crowd.data.attributes["velocity"].data, strict=True):
            place, step = model.translation, model.translation - old.translation
            assert (ground.closest_point_on_mesh(place)[1] - place).length < 1e-4, (frame, place)
            if abs(step.length - SPEED / FPS) < 1e-5:  # it turned no corner
                straight_steps += 1
                forward, left, top = model.to_3x3().col
                assert (forward - step.normalized()).length < 1e-2, (frame, forward, step)
                assert abs(left.z) < 1e-4 and top.z > 0.5, (frame, left, top)
                assert (velocity.vector - step * FPS).length < 1e-1, (frame, velocity.vector, step)
        before = now
    assert straight_steps > 50, straight_steps


def check_refusals() -> None:
    with open("y.1001.ply", "rb") as whole, open("short.ply", "wb") as short:
        short.write(whole.read()[:-5])
    for name, words in (("short.ply", "cut short"), ("ground.ply", "not a Throng cache"), ("none.ply", "No such file")):
        clear()
        try:
            bpy.ops.import_scene.throng_cache(filepath=os.path.abspath(name))
        except RuntimeError as error:
            assert words in str(error) and not bpy.data.objects, error
        else:
            raise AssertionError(f"{name} was imported")


def paint(thing: bpy.types.Object, color: tuple[float, float, float], roughness: float) -> None:
    material = bpy.data.materials.new("paint")
    material.diffuse_color, material.roughness = (*color, 1), roughness
    thing.data.materials.append(material)
    bpy.ops.object.shade_smooth()


def make_ant() -> bpy.types.Object:
    for x, size in ((0.075, 0.026), (0.025, 0.021), (-0.05, 0.037)):
        bpy.ops.mesh.primitive_ico_sphere_add(location=(x, 0, 0.05), scale=(1.4 * size, size, size))
    for angle in (-0.6, 0, 0.6):
        bpy.ops.mesh.primitive_cube_add(location=(0.025, 0, 0.035), rotation=(0, 0, angle), scale=(0.003, 0.075, 0.003))
    for part in bpy.data.objects:
        part.select_set(not part.name.startswith("Grid"))
    bpy.ops.object.join()
    bpy.ops.object.transform_apply()
    return bpy.context.object


def render(throng: str, picture: str) -> None:
    clear()
    ground = make_hills(48)
    paint(ground, (0.62, 0.47, 0.28), 1)
    nest = ground.closest_point_on_mesh((1.2, -1.3, 0))[1]
    scene = f"""
        up = "y"
        frames = 40
        graph = {{ file = "{export("y")}", connect_radius = 0.5, max_neighbours = 16 }}
        particles.count = 1300
        target = {{ position = {as_toml(nest, "y")}, on_arrival = "remove" }}
        path.smooth = true
        output.columns = ["id", "position", "orient"]
    """
    run(throng, scene, "ants.####.ply")
    ant = make_ant()
    paint(ant, (0.06, 0.008, 0.004), 0.3)
    ant.hide_render = True
    bpy.ops.import_scene.throng_cache(filepath=os.path.abspath("ants.0000.ply"))
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0.3, -0.9))
    bpy.context.object.data.energy = 4
    bpy.ops.object.camera_add(location=(0.5, -7.2, 4.4), rotation=(math.radians(55), 0, 0))
    shot = bpy.context.scene
    shot.camera, shot.render.engine = bpy.context.object, "CYCLES"
    shot.cycles.samples, shot.cycles.use_denoising = 12, False
    shot.render.resolution_x, shot.render.resolution_y = 1000, 500
    shot.render.filepath, shot.render.image_settings.file_format = picture, "JPEG"
    shot.frame_set(30)
    bpy.ops.render.render(write_still=True)


def main(throng: str, picture: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # It is installed as a user would, but not among the user's own add-ons.
        bpy.context.preferences.filepaths.script_directory = folder
        bpy.ops.preferences.addon_install(filepath=ADD_ON, target="PREFS")
        bpy.utils.refresh_script_paths()
        bpy.ops.preferences.addon_enable(module="throng_cache")
        if picture:
            render(throng, picture)
            return
        for up, output in (("y", "y.####.ply"), ("z", "z.####.ply"), ("y", "all.ply")):
            check_round_trip(throng, up, output)
        check_refusals()
        bpy.ops.preferences.addon_disable(module="throng_cache")
    print("The add-on passed its checks.")


main(*map(os.path.abspath, sys.argv[sys.argv.index("--") + 1 :]))
