from .adaptive import Discovery as Discovery, discover as discover
from .climbing import Ranked as Ranked, greedy as greedy
from .fitting import Fit as Fit, Score as Score, fit as fit
from .independence import Data as Data, OwnTest as OwnTest
from .loading import load as load
from .matrices import Matrix as Matrix, read_matrix as read_matrix
from .stating import statements as statements
