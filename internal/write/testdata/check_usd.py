"""Checks the USD files that readers_test.go wrote to the given folder."""
import os
import sys

from pxr import Gf, Usd, UsdGeom

os.chdir(sys.argv[1])
awkward = open("awkward.txt", encoding="utf-8").read()


def check_extent(prim: UsdGeom.Points, widths: list[float]) -> None:
    """The extent must hold USD's own, and pad the points by no more than the widest."""
    points = prim.GetPointsAttr().Get(3)
    ours = Gf.Range3f(*prim.GetExtentAttr().Get(3))
    assert ours.Contains(Gf.Range3f(*UsdGeom.Points.ComputeExtent(points, [0.999 * w for w in widths])))
    assert Gf.Range3f(*UsdGeom.Points.ComputeExtent(points, [1.001 * max(widths)] * 2)).Contains(ours)


for name, origin, times in [
    ("sampled.usda", (323000, 5400000.1), [0, 1, 2, 3]),
    ("far.03.usda", (323000, 5400000.1), [3]),
    ("near.03.usda", (10, 20), [3]),
]:
    stage = Usd.Stage.Open(name)
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode(), stage.GetTimeCodesPerSecond()) == (times[0], 3, 24)
    assert UsdGeom.GetStageUpAxis(stage) == "Z"
    prim = UsdGeom.Points(stage.GetDefaultPrim())
    assert prim.GetPointsAttr().GetTimeSamples() == times
    assert bool(prim.GetOrderedXformOps()) == (origin[0] > 10)
    world = prim.ComputeLocalToWorldTransform(3).Transform(Gf.Vec3d(prim.GetPointsAttr().Get(3)[1]))
    assert (world - Gf.Vec3d(origin[0] + 3.1, origin[1] + 0.001, -2)).GetLength() < 4e-6, (name, world)
    assert list(prim.GetIdsAttr().Get(3)) == [3, 2**53 - 1]
    assert list(prim.GetVelocitiesAttr().Get(3)) == [(0, 0, 0), (1.5, 0, 0)]
    assert (list(prim.GetWidthsAttr().Get(3)), prim.GetWidthsInterpolation()) == ([0.5], "constant")
    check_extent(prim, [0.5, 0.5])
    for channel, values in {
        "path_percent": [100, 12.5], "arrived": [True, False], "status": ["arrived", "moving"],
        "my_name": ["plain", awkward], "x": [0.1, 1e300], "heading": [(1, 0, 0), (-1, 0, 0)],
        "orient": [Gf.Quatf(1, 0, 0, 0), Gf.Quatf(0, 0, 0, 1)], "target": [5, -1],
    }.items():
        primvar = UsdGeom.PrimvarsAPI(prim).GetPrimvar(channel)
        assert primvar.GetInterpolation() == "vertex" and list(primvar.Get(3)) == values, (name, channel)

for name, count in [("crowd.usda", 9000), ("empty.usda", 0)]:
    stage = Usd.Stage.Open(name)
    assert list(UsdGeom.Points(stage.GetDefaultPrim()).GetIdsAttr().Get(0)) == list(range(count))

for name in ["blender.usda", "blender.03.usda"]:
    stage = Usd.Stage.Open(name)
    prim = UsdGeom.Points(stage.GetDefaultPrim())
    assert (list(prim.GetWidthsAttr().Get(3)), prim.GetWidthsInterpolation()) == ([1, 3], "vertex")
    check_extent(prim, [1, 3])
    primvars = {p.GetPrimvarName(): p for p in UsdGeom.PrimvarsAPI(prim).GetAuthoredPrimvars()}
    types = {str(p.GetTypeName()) for p in primvars.values()}
    assert types == {"float[]", "int[]", "point3f[]", "vector3f[]", "quatf[]"}
    for channel, values in {"id": [3, 8], "arrived": [1, 0], "target": [5, -1], "x": [Gf.Vec2f(0.1)[0], 2]}.items():
        assert list(primvars[channel].Get(3)) == values, (name, channel)
    for channel, values in {"status": ["arrived", "moving"], "my_name": ["plain", awkward]}.items():
        names = primvars[channel].GetAttr().GetCustomDataByKey("names")
        assert [names[code] for code in primvars[channel].Get(3)] == values, (name, channel)

stage = Usd.Stage.Open("chosen.03.usda")
assert set(stage.GetDefaultPrim().GetAuthoredPropertyNames()) == {"points", "widths", "extent"}
assert UsdGeom.Points(stage.GetDefaultPrim()).GetPointsAttr().Get(3)[0] == (10, 20, 0)
