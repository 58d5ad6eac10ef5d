"""The libraries that search runs on."""

from typing import NamedTuple

from publishing.files import Files
from publishing.runtime.download import Package, unpacked


class Library(NamedTuple):
    package: Package
    module: str
    licence: str


LIBRARIES = (
    Library(
        Package(
            "MiniSearch",
            "7.2.0",
            "dqT2XBYUOZOiC5t2HRnwADjhNS2cecp9u+TJRiJ1Qp/f5qjkeT5APcGPjHw+bz89Ms8Jp+cG4AlE+QZ/QnDglg==",
        ),
        "dist/es/index.js",
        "LICENSE.txt",
    ),
    Library(
        Package(
            "stemmer",
            "2.0.1",
            "bkWvSX2JR4nSZFfs113kd4C6X13bBBrg4fBKv2pVdzpdQI2LA5pZcWzTFNdkYsiUNl13E4EzymSRjZ0D55jBYg==",
        ),
        "index.js",
        "license",
    ),
    # The English list alone, which has its own licence at its head.
    Library(
        Package(
            "stopword",
            "3.1.5",
            "OgLYGVFCNa430WOrj9tYZhQge5yg6vd6JsKredveAqEhdLVQkfrpnQIGjx0L9lLqzL4Kq4J8yNTcfQR/MpBwhg==",
        ),
        "src/stopwords_eng.js",
        "src/stopwords_eng.js",
    ),
)


def library_modules() -> Files:
    return {f"{each.package.name}.js": unpacked(each.package)[each.module] for each in LIBRARIES}


def library_licences() -> Files:
    texts = {f"{each.package.name}.txt": unpacked(each.package)[each.licence] for each in LIBRARIES}
    return {name: text.removeprefix(b"/*").partition(b"*/")[0].lstrip() for name, text in texts.items()}
