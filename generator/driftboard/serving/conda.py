"""Install programs from conda-forge into a folder. It needs no conda, and no right beyond that folder."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from driftboard.core import loops
from driftboard.core.errors import Refusal


def install_packages(prefix: Path, specs: Sequence[str], what: str, remedy: str) -> None:
    import rattler
    from rattler import exceptions

    downloads = prefix / "downloads"

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)

    try:
        loops.run_to_end(install())
    except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise Refusal(f"could not install {what} from conda-forge ({reason}). {remedy}") from error
    shutil.rmtree(downloads)
