import pytest

from beats import first_difference, load_take, record


def test_a_copy_of_hoth_plays_the_same_until_it_is_edited(director, tmp_path):
    assert director("new", "my_hoth", "--from", "hoth").returncode == 0
    assert not [file for file in (tmp_path / "my_hoth").rglob("*.py") if "scenes.hoth" in file.read_text("utf-8")]
    assert director("record", "my_hoth", "--seconds", 1, "-o", "a.take").returncode == 0
    take = load_take(tmp_path / "a.take")
    assert take.scene == "my_hoth"
    assert first_difference(take, record("hoth", seconds=1), channels=["player.position", "walker1.hpr"]) is None

    story = tmp_path / "my_hoth" / "story.py"
    story.write_text(story.read_text("utf-8").replace('Beat("order"', 'Beat("ORDER"'), "utf-8")
    assert director("record", "my_hoth", "--seconds", 1, "-o", "b.take").returncode == 0
    assert load_take(tmp_path / "b.take").beat_names[0] == "ORDER"


PARTS = "SPEED = 2\nFILE = 'ambush.wav'\n"
SCENE = """from beats import Scene
from {parts} import FILE, SPEED
scene = Scene(name="ambush", world=int, step=lambda *_: 0, constants=lambda ambush: dict(speed=SPEED, file=FILE))
"""


@pytest.mark.parametrize(
    ("module", "files", "speed"),
    [
        ("ambush", {"ambush/__init__.py": SCENE.format(parts=".parts"), "ambush/parts.py": PARTS}, 3),
        ("ambush", {"ambush/__init__.py": SCENE.format(parts="ambush.parts"), "ambush/parts.py": PARTS}, 3),
        ("game.ambush", {"game/ambush.py": SCENE.format(parts=".parts"), "game/parts.py": PARTS}, 2),
    ],
)
def test_anybodys_installed_scene_can_be_copied(director, tmp_path, module, files, speed):
    metadata = {
        "ambush-1.dist-info/METADATA": "Name: ambush\nVersion: 1\n",
        "ambush-1.dist-info/entry_points.txt": f"[rogue_director.scenes]\nambush = {module}:scene\n",
    }
    for name, text in (files | metadata).items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(text)
    env = {"PYTHONPATH": str(tmp_path / "site")}
    copied = director("new", "mine", "--from", "ambush", env=env)
    for parts in tmp_path.glob("mine/parts.py"):
        parts.write_text(parts.read_text().replace("2", "3"))
    director("record", copied.stdout.split()[-1], "--seconds", 0.1, "-o", "a.take", env=env)
    take = load_take(tmp_path / "a.take")
    assert (take.scene, take.constants) == ("mine", {"speed": speed, "file": "ambush.wav"})


def test_a_folder_that_is_there_is_left_alone(director, tmp_path):
    (tmp_path / "mine").mkdir()
    assert "there already" in director("new", "mine", "--from", "killcam").stderr
    assert not list((tmp_path / "mine").iterdir())
