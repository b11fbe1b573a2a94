"""Decision trees and forests, all on one grower."""
