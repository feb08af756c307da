"""The library's arena against soccar's collision mesh, and the calls that export it."""

import numpy as np
import pytest

import rlreach
from record.simulator import fetch_meshes
from rlreach import arenas

UU_PER_MESH_UNIT = 50
SEAMS, OVERLAPS = (2560, 3584), (130, 260)  # uu, in |x| and |y|
MOST_GAP = 3  # uu
SOCCAR = arenas.sizes("soccar")


def read_triangles(path):
    """A file holds the two counts, each triangle's vertices by number, and then the vertices."""
    count = np.fromfile(path, "<i4", 1)[0]
    numbers = np.fromfile(path, "<i4", 3 * count, offset=8).reshape(-1, 3)
    vertices = np.fromfile(path, "<f4", offset=8 + numbers.nbytes).reshape(-1, 3)
    return UU_PER_MESH_UNIT * vertices[numbers]


@pytest.fixture(scope="module")
def surface():
    """Points spread evenly over the mesh, with their normals.

    The floor, the ceiling and the side walls are planes, which hide the mesh's skirts.
    """
    corners = np.concatenate([*map(read_triangles, sorted(fetch_meshes().glob("soccar/*.cmf")))])
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).astype(float)
    areas = np.linalg.norm(normals, axis=1)
    rng = np.random.default_rng(1)
    picked = rng.choice(len(areas), 200_000, p=areas / areas.sum())
    points = np.einsum("nk,nkd->nd", rng.dirichlet([1, 1, 1], len(picked)), corners[picked])
    x, _, z = points.T
    shown = (abs(x) < SOCCAR.side + 0.1) & (z > 0) & (z < SOCCAR.ceiling)
    return points[shown], (normals[picked] / areas[picked, None])[shown]


# Each part, by |x|, |y| and z.
PARTS = {
    "side ramps": lambda x, y, z: (x > 3800) & (y < 3500) & (z < 256),
    "back ramps": lambda x, y, z: (x > 900) & (x < 2500) & (y > 4900) & (z < 160),
    "corner ramps": lambda x, y, z: (x > 2500) & (y > 3500) & (z < 256),
    "corner walls": lambda x, y, z: (x > 2500) & (y > 3500) & (z > 256) & (z < 1536),
    "ceiling ramps": lambda x, y, z: z > 1536,
    "posts and crossbars": lambda x, y, z: (x < 920) & (abs(y - 5120) < 24) & (z < 664),
    "goals": lambda x, y, z: y > 5144,
}


@pytest.mark.parametrize("part", PARTS)
def test_the_facets_lie_on_the_mesh(surface, part):
    points, normals = (values[PARTS[part](*abs(surface[0]).T)] for values in surface)
    ours, gaps = arenas.nearest_facets("soccar", points)
    tilts = np.degrees(np.arccos(np.minimum(abs((ours * normals).sum(axis=1)), 1)))
    assert len(points) > 300
    assert np.median(abs(gaps)) < 0.1 and np.median(tilts) < 0.1
    # The mesh's pieces run on behind each other where they meet, so only there may it lie outside.
    by_a_seam = (abs(abs(points[:, :2]) - SEAMS) < OVERLAPS).any(axis=1)
    assert gaps.max() < MOST_GAP and gaps[~by_a_seam].min() > -MOST_GAP


@pytest.mark.parametrize("arena", ["soccar", "hoops"])
@pytest.mark.parametrize(("axis", "at"), [("x", 0), ("x", 2500), ("y", 0), ("z", 1), ("z", 256)])
def test_an_outline_is_closed_and_follows_the_surface(arena, axis, at):
    points = arenas.outline(arena, axis, at)
    assert (points[:, "xyz".index(axis)] == at).all()
    np.testing.assert_allclose(points[0], points[-1], atol=0.01)
    middles = (points[1:] + points[:-1]) / 2
    assert abs(arenas.nearest_facets(arena, middles)[1]).max() < 1


def test_the_sizes_are_those_of_the_outlines():
    field = abs(arenas.outline("soccar", "y", 0)).max(axis=0)
    mouth = abs(arenas.outline("soccar", "y", SOCCAR.back + 50)).max(axis=0)
    depth = arenas.outline("soccar", "x", 0)[:, 1].max()
    assert [*field[::2], *mouth[::2], depth] == pytest.approx(
        [SOCCAR.side, SOCCAR.ceiling, SOCCAR.goal_side, SOCCAR.goal_height, SOCCAR.goal_back],
        abs=0.1,
    )
    assert arenas.sizes("hoops").goal_back == 0


def test_there_is_no_outline_without_an_arena_there():
    for plane in ("none", "z", 256), ("soccar", "x", 5000), ("soccar", "z", np.nan):
        assert not arenas.outline(*plane).size
    with pytest.raises(rlreach.InputError, match="no arena `dropshot`"):
        arenas.sizes("dropshot")
