from .covariance import Covariance as Covariance
from .equivalence import (
    CovarianceEquivalence as CovarianceEquivalence,
    covariance_equivalent as covariance_equivalent,
)
from .latents import (
    construct_latent_graph as construct_latent_graph,
    construct_latent_model as construct_latent_model,
    latent_for_each_pair as latent_for_each_pair,
)
from .model import LinearModel as LinearModel
from .realisation import Realisation as Realisation, realise as realise
from .regression import (
    Instrument as Instrument,
    Regression as Regression,
    instruments as instruments,
    regress as regress,
    regressors as regressors,
)
from .structure import Structure as Structure
from .systems import (
    EquationSystem as EquationSystem,
    from_equations as from_equations,
    from_lisrel as from_lisrel,
)
from .witnesses import connecting_model as connecting_model, distinguishing_matrix as distinguishing_matrix
