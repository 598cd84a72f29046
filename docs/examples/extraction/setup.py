"""Freezes the game into a program that needs no Python: python setup.py build_apps"""

from setuptools import setup

from director.freezing import build_apps

setup(
    name="extraction",
    py_modules=[],
    cmdclass={"build_apps": build_apps},
    options={
        "build_apps": {
            "gui_apps": {"extraction": "main.py"},
            "plugins": ["pandagl", "p3openal_audio", "pandaegg", "p3ptloader"],
            # This game's models are those that come with Panda3D. Name your own in "include_patterns".
            "package_data_dirs": {"__main__": [("panda3d/models/*", "models", {})]},
            # Take every wheel from pip's usual index.
            "use_optimized_wheels": False,
            "pypi_extra_indexes": [],
        }
    },
)
